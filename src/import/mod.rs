//! Reading tables and services' exports.
