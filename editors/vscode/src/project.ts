import * as vscode from 'vscode';
import type { Context, Panel } from './protocol';
import type { Server } from './server';
import { reason } from './text';

/** What the server last said about the project that the user is working in. */
export class Project {
  /** The file or folder that names the project in every command. */
  uri = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
  context: Context | undefined;
  panel: Panel | undefined;
  /** Why there is no context or panel. */
  problem: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: vscode.Disposable;
  private loading = false;
  private stale = false;

  constructor(private readonly server: Server) {
    this.follow(vscode.window.activeTextEditor);
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      server.onDidChange(() => void this.refresh()),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        if (this.follow(editor)) {
          void this.refresh();
        }
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /**
   * Reports whether a file is the user's current work. Opening a memory or the global
   * QWEN.md is not a change of project, or the next memory would be filed under ~/.qwen.
   */
  holds(uri: vscode.Uri): boolean {
    if (uri.scheme !== 'file') {
      return false;
    }
    if (vscode.workspace.workspaceFolders?.length) {
      return vscode.workspace.getWorkspaceFolder(uri) !== undefined;
    }
    const is = ({ path }: { path: string }): boolean => vscode.Uri.file(path).fsPath === uri.fsPath;
    return !this.panel?.memories?.some(is) && !this.context?.files?.some((file) => file.kind === 'global' && is(file));
  }

  private follow(editor: vscode.TextEditor | undefined): boolean {
    if (!editor || !this.holds(editor.document.uri)) {
      return false;
    }
    this.uri = editor.document.uri;
    return true;
  }

  /** Asks the server again. Calls that arrive meanwhile are folded into one more round. */
  async refresh(): Promise<void> {
    this.stale = true;
    if (this.loading) {
      return;
    }
    this.loading = true;
    while (this.stale) {
      this.stale = false;
      await this.load();
    }
    this.loading = false;
  }

  private async load(): Promise<void> {
    const before = JSON.stringify([this.context, this.panel, this.problem]);
    try {
      const uri = this.require();
      [this.context, this.panel] = await Promise.all([
        this.server.run('context', uri, { format: 'json' }),
        this.server.run('memory', uri, {}),
      ]);
      this.problem = undefined;
    } catch (error) {
      this.context = this.panel = undefined;
      this.problem = reason(error);
    }
    // Redrawing a tree drops its hover, so it is done only for a real change.
    if (JSON.stringify([this.context, this.panel, this.problem]) !== before) {
      this.changed.fire();
    }
  }

  /** The project's uri, or an error that tells the user how to get one. */
  require(): vscode.Uri {
    if (!this.uri) {
      throw new Error('Open a folder or a file first.');
    }
    return this.uri;
  }
}
