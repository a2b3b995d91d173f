import * as path from 'node:path';
import * as vscode from 'vscode';
import type { Project } from './project';
import type { Context, LoadedFile, Memory, Panel, Switch, Tier } from './protocol';
import { count } from './text';

/** A row of a view. Menu commands receive it as their argument. */
export interface Row extends Readonly<vscode.TreeItem> {
  children?: Row[];
  memory?: Memory;
  switch?: Switch;
}

export const tierTitles: Record<Tier, string> = { project: 'This project', user: 'All my projects', team: 'Team' };

const typeTitles: Record<string, string> = {
  user: 'About you',
  feedback: 'Feedback',
  project: 'Project facts',
  reference: 'References',
};

function open(file: string): vscode.Command {
  return { command: 'vscode.open', title: 'Open', arguments: [vscode.Uri.file(file)] };
}

function branch(row: Row, children: Row[]): Row {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return { ...row, children, collapsibleState: children.length ? Expanded : None };
}

function fileRow(file: LoadedFile): Row {
  const globs = file.paths?.join(', ');
  const tokens = count(file.tokens, 'token');
  return branch(
    {
      label: file.file,
      description: globs ? `${tokens} on ${globs}` : tokens,
      tooltip: `${file.path}\n${file.why}`,
      resourceUri: vscode.Uri.file(file.path),
      iconPath: new vscode.ThemeIcon(globs ? 'filter' : file.kind === 'imported' ? 'mention' : 'markdown'),
      command: open(file.path),
    },
    file.imports?.map(fileRow) ?? [],
  );
}

function contextRows({ files, notes, memoryTokens }: Context): Row[] {
  const rows = files?.map(fileRow) ?? [];
  if (rows.length && memoryTokens) {
    rows.push({
      label: 'Memory prompt',
      description: count(memoryTokens, 'token'),
      tooltip: "Qwen Code's own instructions for auto-memory, and the index of each tier",
      iconPath: new vscode.ThemeIcon('database'),
    });
  }
  const noteRows = notes?.map((note) => ({ label: note, tooltip: note, iconPath: new vscode.ThemeIcon('info') }));
  return [...rows, ...(noteRows ?? [])];
}

function memoryRow(memory: Memory): Row {
  return {
    id: memory.path,
    label: memory.description || memory.name,
    tooltip: `${memory.name}\n${memory.description}\n${memory.path}`,
    iconPath: new vscode.ThemeIcon(memory.pinned ? 'pinned' : 'note'),
    contextValue: memory.pinned ? 'memory.pinned' : 'memory.unpinned',
    command: open(memory.path),
    memory,
  };
}

function memoryRows({ tiers, memories }: Panel): Row[] {
  return (tiers ?? []).flatMap(({ tier, dir, enabled, why }) => {
    const held = memories?.filter((memory) => memory.tier === tier) ?? [];
    const types = [...new Set(held.map(({ type }) => type))].sort();
    const row = branch(
      {
        id: tier,
        label: tierTitles[tier],
        description: enabled ? String(held.length) : `${held.length}, switched off`,
        tooltip: why ? `${dir}\n${why}` : dir,
      },
      types.map((type) =>
        branch(
          { id: `${tier}/${type}`, label: typeTitles[type] ?? type, tooltip: `type: ${type}` },
          held.filter((memory) => memory.type === type).map(memoryRow),
        ),
      ),
    );
    return held.length ? [row] : [];
  });
}

function switchRow(value: Switch): Row {
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  return {
    label: value.title,
    description: value.scope,
    tooltip: value.source ? `${value.key}, set by ${value.source}` : value.key,
    checkboxState: value.on ? Checked : Unchecked,
    switch: value,
  };
}

/** Draws the three views of the Qwen panel. flip is called when a switch is clicked. */
export function registerViews(project: Project, flip: (row: Row) => Promise<void>): vscode.Disposable {
  const redraw = new vscode.EventEmitter<undefined>();
  const view = (id: string, roots: () => Row[] | undefined): vscode.TreeView<Row> =>
    vscode.window.createTreeView<Row>(id, {
      manageCheckboxStateManually: true,
      treeDataProvider: {
        onDidChangeTreeData: redraw.event,
        getTreeItem: (row) => Object.assign(new vscode.TreeItem(''), row),
        getChildren: (row) => (row ? row.children : roots()),
      },
    });
  const context = view('qwenmd.view.context', () => project.context && contextRows(project.context));
  const memories = view('qwenmd.view.memories', () => project.panel && memoryRows(project.panel));
  const switches = view('qwenmd.view.switches', () => project.panel?.switches?.map(switchRow));

  return vscode.Disposable.from(
    redraw,
    context,
    memories,
    switches,
    project.onDidChange(() => {
      const loaded = project.context;
      context.description = loaded && `${path.basename(loaded.dir)}, ${count(loaded.tokens, 'token')}`;
      context.message = project.problem;
      void vscode.commands.executeCommand('setContext', 'qwenmd.ready', loaded !== undefined);
      redraw.fire(undefined);
    }),
    switches.onDidChangeCheckboxState(async ({ items }) => {
      for (const [row] of items) {
        await flip(row);
      }
      // The box has already moved; this puts it back if the user cancelled or a setting overrides it.
      redraw.fire(undefined);
    }),
  );
}
