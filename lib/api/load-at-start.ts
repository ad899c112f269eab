import { getClassifier } from "./classifier";

/** Ends the process on a bad bundle or setting: a server that cannot judge must not look alive. */
export async function loadAtStart(): Promise<void> {
  try {
    const { link, request } = (await getClassifier()).models;
    console.log(`Loaded ${link.name} ${link.version} and ${request.name} ${request.version}.`);
  } catch (error) {
    console.error(`Threat Sentinel cannot start. ${(error as Error).message}`);
    process.exit(1);
  }
}
