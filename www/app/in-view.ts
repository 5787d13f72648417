/** Those of `elements` that are at least half in view, whatever clips them: the window, a scroller or a host's page. */
export function inView<Kind extends Element>(elements: Kind[]): Promise<Kind[]> {
  if (elements.length === 0) return Promise.resolve([]);
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((sightings) => {
      observer.disconnect();
      resolve(
        sightings.filter(({ intersectionRatio }) => intersectionRatio >= 0.5).map(({ target }) => target as Kind),
      );
    });
    for (const element of elements) observer.observe(element);
  });
}
