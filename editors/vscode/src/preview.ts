import * as vscode from 'vscode';
import type { Server } from './server';
import { reason } from './text';

const scheme = 'qwenmd';

/** Opens the read-only text that Qwen Code sends for the project that holds uri. */
export async function showPreview(uri: vscode.Uri): Promise<void> {
  const document = await vscode.workspace.openTextDocument(
    // package.json ties this name to a grammar.
    vscode.Uri.from({ scheme, path: '/What Qwen sees', query: uri.toString() }),
  );
  await vscode.window.showTextDocument(document, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
}

/** Serves the previews, and refreshes them as the files behind them change. */
export function registerPreview(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  return vscode.Disposable.from(
    changed,
    server.onDidChange(() => {
      for (const { uri } of vscode.workspace.textDocuments) {
        if (uri.scheme === scheme) {
          changed.fire(uri);
        }
      }
    }),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) =>
        server.run('text', vscode.Uri.parse(uri.query), { format: 'raw' }).then(
          (text) => (text.trim() ? text : 'Qwen Code loads no instructions here.'),
          (error: unknown) => reason(error),
        ),
    }),
  );
}
