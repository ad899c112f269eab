import { readdirSync } from "node:fs";
import type { Recipe } from "./recipe";

/** A recipe is a file of `recipes/` that exports `recipe`. */
export async function loadRecipe(name: string): Promise<Recipe> {
  const folder = new URL("recipes/", import.meta.url);
  const names = readdirSync(folder).map((file) => file.replace(/\.ts$/, ""));
  if (!names.includes(name)) throw new Error(`There is no recipe "${name}". Choose one of: ${names.join(", ")}.`);
  return ((await import(new URL(`${name}.ts`, folder).href)) as { recipe: Recipe }).recipe;
}
