import { BUILT_IN_BRANDS } from "../../../core/sites/brands";
import { groupBy } from "../../group-by";
import { pick } from "../../random";
import type { LabelledLink } from "./labelled-links";

/**
 * The names that hosting platforms give a new project. In braces stand a `project`'s own name, a `word` from the
 * platform's dictionary, or so many `digits`, `hex` digits or `alnum` characters.
 */
const TEMPLATES = [
  "{word}-{word}-{digits 5}.herokuapp.com",
  "{word}-{word}-{digits 5}-{hex 12}.herokuapp.com",
  "{project}-{hex 12}.herokuapp.com",
  "{project}.herokuapp.com",
  "{word}-{word}-{hex 6}.netlify.app",
  "{word}-{word}-{hex 6}.netlify.app",
  "{project}.netlify.app",
  "{project}.vercel.app",
  "{project}-{word}.vercel.app",
  "{project}-{word}-{digits 2}.vercel.app",
  "{project}-{alnum 4}.vercel.app",
  "{project}-{alnum 4}.onrender.com",
  "{project}-{alnum 3}.pages.dev",
  "{project}-{hex 5}.web.app",
  "{project}-{hex 5}.firebaseapp.com",
  "{project}-production-{hex 4}.up.railway.app",
  "{word}-{word}-0{hex 8}.azurestaticapps.net",
  "{word}-{word}-{word}.glitch.me",
  "{project}-{alnum 22}.streamlit.app",
  "main.d{alnum 13}.amplifyapp.com",
];
const SLOT = /\{(\w+) ?(\d*)\}/g;
const ALPHABETS: Record<string, string> = {
  digits: "0123456789",
  hex: "0123456789abcdef",
  alnum: "0123456789abcdefghijklmnopqrstuvwxyz",
};
/** `word-word-a1b2c3`, on any platform. */
const GENERATED = /^([a-z]+)-([a-z]+)-(?:\d{5}|[\da-f]{6})\.(?:herokuapp\.com|netlify\.app)$/;
const REPOSITORY = /^(?:github|gitlab)\.com\/[^/]+\/([a-z][a-z\d-]{3,30})(?:\/|$)/;
/** A word in so many generated names is the platform's, and not a tenant's choice. */
const DICTIONARY_USES = 2;

/**
 * Makes synthetic honest tenants. Feeds are full of platforms' generated names and lists of honest sites are not, so
 * without these the name that everyone gets by default is a sign of phishing. Null where the data has too few tenants.
 */
export function tenantMaker(links: LabelledLink[]): ((random: () => number) => string) | null {
  const honest = links.filter((link) => !link.label);
  const projects = honest.flatMap(({ site, texts }) => {
    const name = site.name.includes("/")
      ? REPOSITORY.exec(texts.at(-1)!)?.[1]
      : site.platform && site.name.split(".")[0];
    return name && site.kind === "tenant" && /^[a-z][a-z-]{3,}\d?$/.test(name) ? [name] : [];
  });
  const brands = new Set(BUILT_IN_BRANDS.known.map(({ label }) => label));
  const used = [...new Set(links.map(({ host }) => host))].flatMap((host) => GENERATED.exec(host)?.slice(1) ?? []);
  const words = [...groupBy(used, (word) => word)]
    .filter(([word, uses]) => uses.length >= DICTIONARY_USES && !brands.has(word))
    .map(([word]) => word);
  if (projects.length < 100 || words.length < 100) return null;

  const lists: Record<string, string[]> = { project: [...new Set(projects)], word: words };
  return (random) =>
    pick(TEMPLATES, random).replace(SLOT, (_, slot: string, length: string) =>
      length
        ? Array.from({ length: Number(length) }, () => pick([...ALPHABETS[slot]], random)).join("")
        : pick(lists[slot], random),
    );
}
