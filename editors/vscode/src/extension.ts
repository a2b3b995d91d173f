import * as vscode from 'vscode';
import { Actions } from './actions';
import { registerPreview, showPreview } from './preview';
import { Project } from './project';
import { Server } from './server';
import { registerStatus } from './status';
import { plain, reason } from './text';
import { registerViews, type Row } from './views';

let running: Server | undefined;

export async function activate(extension: vscode.ExtensionContext): Promise<void> {
  const server = (running = new Server(extension));
  const project = new Project(server);
  const actions = new Actions(server, project);

  /** Runs what the user asked for, shows a refusal or failure, and brings the views up to date. */
  const attempt = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      void vscode.window.showErrorMessage(plain(reason(error)));
    }
    await project.refresh();
  };

  // The language client registers the server's own qwenmd.* commands, so these need another prefix.
  const commands: Record<string, (row?: Row) => unknown> = {
    showContext: () => showPreview(project.require()),
    remember: () => actions.remember(),
    suggest: () => actions.suggest(),
    forget: (row) => actions.forget(row?.memory),
    restore: () => actions.restore(),
    pin: (row) => row?.memory && actions.pin(row.memory, true),
    unpin: (row) => row?.memory && actions.pin(row.memory, false),
    promote: (row) => row?.memory && actions.promote(row.memory),
    dream: () => actions.dream(),
    sync: () => actions.sync(),
    init: () => actions.init(),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
  };

  extension.subscriptions.push(
    server.log,
    project,
    registerPreview(server),
    registerStatus(project),
    registerViews(project, (row) => attempt(() => row.switch && actions.flip(row.switch))),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`qwenmd.editor.${name}`, (row?: Row) => attempt(() => run(row))),
    ),
    vscode.workspace.onDidChangeConfiguration((event) => server.reconfigure(event)),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
