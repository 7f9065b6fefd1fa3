import "./site-nav.css";

/** By their folders. */
const PAGES = {
  "": "Neuron",
  "teach/": "Teach your own",
  "locks/": "Locks",
  "reference/": "Reference",
};

/** The way between the site's pages. */
export function SiteNav({ here }: { here: keyof typeof PAGES }) {
  const root = here === "" ? "./" : "../";
  return (
    <nav class="site-nav" aria-label="Site">
      {Object.entries(PAGES).map(([folder, title]) => (
        <a key={folder} href={root + folder} aria-current={folder === here ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}
