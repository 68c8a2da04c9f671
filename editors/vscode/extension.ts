// Starts `vmsslint lsp`. Everything that the user sees comes from there.

import { commands, type ExtensionContext, languages, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// Files are chosen by name. The extension declares no language, so it works with or without the
// Terraform and Bicep extensions.
const files = (pattern: string) => ({ scheme: "file", pattern });
const INPUT = [
  files("**/*.{tf,tofu,tfvars,bicep,bicepparam}"),
  files("**/*.{json,jsonc,hcl,yaml,yml}"),
];
const READ_BY_INPUT = [files("**/vmsslint.toml"), files("**/*.{sh,ps1,tpl,tftpl}")];

let client: LanguageClient | undefined;

export function activate(context: ExtensionContext): void {
  const start = async () => {
    if (client || !workspace.textDocuments.some((it) => languages.match(INPUT, it))) return;
    const bundled = context.asAbsolutePath(
      `bin/vmsslint${process.platform === "win32" ? ".exe" : ""}`,
    );
    const command = workspace.getConfiguration("vmsslint").get<string>("path") || bundled;
    const options = { documentSelector: [...INPUT, ...READ_BY_INPUT] };
    client = new LanguageClient("vmsslint", { command, args: ["lsp"] }, options);
    await client.start();
  };
  const restart = async () => {
    await deactivate();
    await start();
  };
  context.subscriptions.push(
    workspace.onDidOpenTextDocument(start),
    workspace.onDidChangeConfiguration((it) => it.affectsConfiguration("vmsslint") && restart()),
    commands.registerCommand("vmsslint.restart", restart),
  );
  void start();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}
