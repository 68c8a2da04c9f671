/** The bundler copies a packed file, and gives its path from the importing script. */
declare module "*.xz" {
  const path: string;
  export default path;
}

/** What Trunk makes of the Yew crate. */
declare module "vmsslint-web" {
  export default function init(options: { module_or_path: Response }): Promise<unknown>;
  export const mount: import("./host.ts").Mount;
}
