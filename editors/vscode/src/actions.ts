import * as vscode from 'vscode';
import type { Project } from './project';
import type { Commands, Destination, Memory, Outcome, Switch, Writer } from './protocol';
import type { Server } from './server';
import { count, plain } from './text';
import { tierTitles } from './views';

const destinations: (vscode.QuickPickItem & { to?: Destination })[] = [
  { label: 'Memory', kind: vscode.QuickPickItemKind.Separator },
  { to: 'project', label: tierTitles.project, description: 'private' },
  { to: 'user', label: tierTitles.user, description: 'private' },
  { to: 'team', label: tierTitles.team, description: 'shared through git' },
  { label: 'Instructions', kind: vscode.QuickPickItemKind.Separator },
  { to: 'qwen', label: 'QWEN.md', description: 'this project, shared through git' },
  { to: 'local', label: 'QWEN.local.md', description: 'this project, private' },
  { to: 'global', label: 'Global QWEN.md', description: 'all my projects, private' },
];

async function confirm(question: string, detail: string, verb: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, verb)) === verb;
}

/** A dialog does not scroll, so a long list is cut. */
function bullets(lines: string[]): string {
  const shown = lines.slice(0, 12).map((line) => `• ${line}`);
  const rest = lines.length - shown.length;
  return [...shown, ...(rest ? [`and ${rest} more`] : [])].join('\n');
}

/** The commands that write. Each asks its questions here and leaves the work to the server. */
export class Actions {
  constructor(
    private readonly server: Server,
    private readonly project: Project,
  ) {}

  async remember(): Promise<void> {
    const uri = this.project.require();
    const editor = vscode.window.activeTextEditor;
    const selected = editor?.document.getText(editor.selection).trim();
    const text = selected?.length
      ? selected
      : await vscode.window.showInputBox({
          title: 'Remember',
          prompt: 'What should Qwen Code remember?',
          placeHolder: 'The staging database is reset every Monday',
          ignoreFocusOut: true,
        });
    if (text?.trim()) {
      await this.save(uri, text);
    }
  }

  async suggest(): Promise<void> {
    const uri = this.project.require();
    const found = await this.server.run('suggest', uri, {});
    if (!found.suggestions?.length) {
      this.report(found);
      return;
    }
    const picked = await vscode.window.showQuickPick(
      found.suggestions.map(({ text, count: n }) => ({ text, label: plain(text), description: count(n, 'time') })),
      { title: 'Remember something that you told Qwen Code' },
    );
    if (picked) {
      await this.save(uri, picked.text);
    }
  }

  async forget(memory?: Memory): Promise<void> {
    const uri = this.project.require();
    const doomed = memory ? [memory] : await this.pickMemories();
    if (!doomed?.length) {
      return;
    }
    const question = `Forget ${count(doomed.length, 'memory', 'memories')}?`;
    const list = bullets(doomed.map(({ description, name }) => description || name));
    if (await confirm(question, `${list}\n\n"Qwen: Restore" undoes this.`, 'Forget')) {
      await this.write('forget', uri, { paths: doomed.map(({ path }) => path), yes: true });
    }
  }

  async restore(): Promise<void> {
    await this.write('restore', this.project.require(), {});
  }

  async pin({ path }: Memory, pinned: boolean): Promise<void> {
    // The row changes its icon, which says enough.
    await this.server.run('pin', this.project.require(), { path, pinned });
  }

  async promote({ path, tier, description }: Memory): Promise<void> {
    const uri = this.project.require();
    const warning = `${description}\n\nEveryone with the repository will be able to read it.`;
    if (tier === 'team' || (await confirm('Move this private memory to QWEN.md?', warning, 'Move'))) {
      await this.write('promote', uri, { path });
    }
  }

  async flip({ name, title, on }: Switch): Promise<void> {
    const uri = this.project.require();
    const picked = await vscode.window.showQuickPick(
      [
        { scope: 'project' as const, label: tierTitles.project, description: '.qwen/settings.json' },
        { scope: 'user' as const, label: tierTitles.user, description: 'user settings' },
      ],
      { title: `Turn ${on ? 'off' : 'on'}: ${title}` },
    );
    if (picked) {
      await this.write('set', uri, { name, on: !on, scope: picked.scope });
    }
  }

  async dream(): Promise<void> {
    const uri = this.project.require();
    let result = await this.server.run('dream', uri, { yes: false });
    if (result.changes?.length) {
      if (!(await confirm('Tidy the memories?', `${bullets(result.changes)}\n\n"Qwen: Restore" undoes this.`, 'Tidy'))) {
        return;
      }
      result = await this.server.run('dream', uri, { yes: true });
    }
    this.report(result);
    if (result.review?.length) {
      await vscode.window.showInformationMessage('Left for you to decide', { modal: true, detail: bullets(result.review) });
    }
  }

  async sync(): Promise<void> {
    const uri = this.project.require();
    const detail = 'This fast-forwards the current branch, commits .qwen/team-memory alone, and pushes that commit.';
    if (await confirm('Sync team memory?', detail, 'Pull and Push')) {
      await this.write('sync', uri, {});
    }
  }

  async init(): Promise<void> {
    const uri = this.project.require();
    const draft = await this.server.run('init', uri, { yes: false });
    if (draft.written || !draft.text) {
      this.report(draft);
    } else if (await confirm('Add this to the instructions?', draft.text, 'Add')) {
      await this.write('init', uri, { yes: true });
    }
  }

  private async save(uri: vscode.Uri, text: string): Promise<void> {
    const team = this.project.panel?.tiers?.some(({ tier, enabled }) => tier === 'team' && enabled);
    const picked = await vscode.window.showQuickPick(
      destinations.filter(({ to }) => to !== 'team' || team),
      // A stray click must not throw away what was just typed.
      { title: 'Remember where?', placeHolder: text, ignoreFocusOut: true },
    );
    if (picked?.to) {
      await this.write('remember', uri, { text, to: picked.to });
    }
  }

  private async pickMemories(): Promise<Memory[] | undefined> {
    const { memories } = await this.server.run('memory', this.project.require(), {});
    if (!memories?.length) {
      this.report({ message: 'There are no memories to forget.' });
      return undefined;
    }
    const picked = await vscode.window.showQuickPick(
      memories.map((memory) => ({
        memory,
        label: plain(memory.description || memory.name),
        description: tierTitles[memory.tier],
      })),
      { title: 'Forget', canPickMany: true },
    );
    return picked?.map(({ memory }) => memory);
  }

  /**
   * Runs a command that writes. The server changes an open file in its buffer, but Qwen
   * Code reads the disk, so that file is saved unless it holds the user's own edits.
   */
  private async write<Name extends Writer>(name: Name, uri: vscode.Uri, args: Commands[Name]['args']): Promise<void> {
    const clean = vscode.workspace.textDocuments.filter(({ isDirty }) => !isDirty);
    const outcome: Outcome = await this.server.run(name, uri, args);
    const written = outcome.path && vscode.Uri.file(outcome.path).toString();
    await clean.find((document) => document.isDirty && document.uri.toString() === written)?.save();
    this.report(outcome);
  }

  /** Shows a result without waiting for the user to dismiss it. */
  private report({ message, path }: Outcome): void {
    void vscode.window.showInformationMessage(plain(message), ...(path ? ['Open'] : [])).then((choice) => {
      if (choice && path) {
        void vscode.window.showTextDocument(vscode.Uri.file(path));
      }
    });
  }
}
