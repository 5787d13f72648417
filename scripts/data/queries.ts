/** The questions for Wikidata. They are standard SPARQL, without its label service or hints, as its engine may change. */

export const WDT = "http://www.wikidata.org/prop/direct/";
export const LABEL = "http://www.w3.org/2000/01/rdf-schema#label";
/** How many Wikipedias and sister sites have a page on something: the nearest that Wikidata has to fame. */
export const SITELINKS = "http://wikiba.se/ontology#sitelinks";

export const PROPERTIES = {
  director: "P57",
  cast: "P161",
  voices: "P725",
  genre: "P136",
  kind: "P31",
  language: "P364",
  originalTitle: "P1476",
  released: "P577",
  tmdb: "P4947",
};

/** Film, feature film, animated film, animated feature film and anime film. Following subclasses would be too slow. */
const FILM_CLASSES = ["Q11424", "Q24869", "Q202866", "Q29168811", "Q20650540"];
const LEAST_SITELINKS = 12;

const PREFIXES = `PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <${WDT}>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psv: <http://www.wikidata.org/prop/statement/value/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
`;

/** P345 is the IMDb id. */
const filmsWith = (ids: string[]): string =>
  `VALUES ?imdb { ${ids.map((id) => JSON.stringify(id)).join(" ")} }\n  ?film wdt:P345 ?imdb .`;

/** One row for each statement. A name that all languages share has the code "mul", and often no English label. */
export function statementsOf(ids: string[]): string {
  const properties = Object.values(PROPERTIES).map((property) => `wdt:${property}`);
  return `${PREFIXES}SELECT ?imdb ?film ?property ?value ?english ?shared ?sitelinks WHERE {
  ${filmsWith(ids)}
  ?film ?property ?value .
  FILTER(?property IN (${properties.join(", ")}, wikibase:sitelinks)
    || (?property = rdfs:label && LANG(?value) IN ("en", "mul")))
  OPTIONAL { ?value rdfs:label ?english FILTER(LANG(?english) = "en") }
  OPTIONAL { ?value rdfs:label ?shared FILTER(LANG(?shared) = "mul") }
  OPTIONAL { ?value wikibase:sitelinks ?sitelinks }
}`;
}

/** P2047 is the duration. Its simple value has no unit, so the full one is read. */
export function lengthsOf(ids: string[]): string {
  return `${PREFIXES}SELECT ?film ?amount ?unit WHERE {
  ${filmsWith(ids)}
  ?film p:P2047 ?statement .
  ?statement a wikibase:BestRank ; psv:P2047 ?quantity .
  ?quantity wikibase:quantityAmount ?amount ; wikibase:quantityUnit ?unit .
}`;
}

/** A page of the well-known films that came out from the year `since` to the day `today`: those whose ids follow `after`. */
export function recentFilms(since: number, today: string, after: string, count: number): string {
  return `${PREFIXES}SELECT DISTINCT ?imdb ?film WHERE {
  VALUES ?class { ${FILM_CLASSES.map((id) => `wd:${id}`).join(" ")} }
  ?film wdt:P31 ?class ; wikibase:sitelinks ?sitelinks ; wdt:P577 ?date ; wdt:P345 ?imdb .
  FILTER(?sitelinks >= ${LEAST_SITELINKS} && isLiteral(?imdb) && STR(?imdb) > ${JSON.stringify(after)})
  FILTER(?date >= "${since}-01-01T00:00:00Z"^^xsd:dateTime && ?date <= "${today}T00:00:00Z"^^xsd:dateTime)
} ORDER BY ?imdb LIMIT ${count}`;
}
