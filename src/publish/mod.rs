//! Making data fit to publish: mixing histories, and cutting to a size.
