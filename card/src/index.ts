// After an update, a page may load both the old bundle and the new one. Only the first applies.
const page = window as { indoorForecastCard?: Promise<unknown> };

// The frontend replaces the element registry and HTMLElement as it starts. An element that is
// defined earlier is lost, so not even Lit is evaluated until then.
page.indoorForecastCard ??= customElements
  .whenDefined("home-assistant")
  .then(() => import("./card.ts"));
