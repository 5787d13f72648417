/** The first release's default file. It never changes, so tests may count on its films, which they cannot on today's. */
export const FILMS_2016 = "tests/fixtures/films-2016.rtree";
