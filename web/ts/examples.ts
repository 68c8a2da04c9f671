/** The text of a file in `web/examples`. They are fetched together, when the first is asked for. */
export async function example(name: string): Promise<string | undefined> {
  return (await import("vmsslint-examples")).default[name];
}
