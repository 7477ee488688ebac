import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client;

export async function activate() {
  const settings = workspace.getConfiguration("axbuild");
  const args = settings.get("runActions") && workspace.isTrusted ? ["lsp", "--run-actions"] : ["lsp"];
  client = new LanguageClient(
    "axbuild",
    { command: settings.get("path"), args },
    { documentSelector: [{ scheme: "file", language: "python" }] },
  );
  await client.start();
}

export function deactivate() {
  return client?.dispose();
}
