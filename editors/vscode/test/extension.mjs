// One session with the installed .vsix. The Go test checks the files that it leaves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { session, until } from './workbench.mjs';

const inProject = (name) => path.join(process.env.PROJECT, name);
const row = '.sidebar .monaco-list-row';
const toast = '.notification-toast';
const squiggle = '.squiggly-warning, .squiggly-error';

// Were this obeyed, no later step would have a server.
fs.mkdirSync(inProject('.vscode'));
fs.writeFileSync(inProject('.vscode/settings.json'), '{"qwenmd.server.path": "./not-the-server"}');

const steps = {
  async 'starts once the folder is trusted'(code) {
    await code.answer('Do you trust', /^Yes/);
    await code.see('.statusbar-item', /Qwen: .* tokens/);
  },

  async 'squiggle, hover and definition'(code) {
    await code.open('QWEN.md');
    await code.see(squiggle);
    await code.goTo(8, 4);
    await code.summon(['Control+k', 'Control+i'], '.monaco-hover', 'Prices are whole cents.');
    await code.press('F12');
    await code.see('.tab.active', 'style.md');
  },

  async 'one outline'(code) {
    await code.run('Focus on Outline View');
    await code.see(row, '# Style');
    assert.equal(await code.page.locator(row, { hasText: '# Style' }).count(), 1);
  },

  async 'the .gitignore fix'(code) {
    await code.open('.qwen/QWEN.local.md');
    await code.see(squiggle);
    await code.summon(['Control+.'], '.action-widget .monaco-list-row.focused', 'Add to .gitignore');
    await code.press('Enter');
    await until('the new line', () => fs.readFileSync(inProject('.gitignore'), 'utf8').includes('QWEN.local.md'));
    await code.gone(squiggle);
  },

  async 'the context view'(code) {
    await code.run('Qwen: Focus on Context View');
    await code.see(`${row}[aria-level="2"]`, /docs\/style\.md.*\d+ tokens/);
  },

  async 'remember a selection in a source file'(code) {
    await code.open('src/cart.js');
    await code.goTo(1, 4);
    await code.press('Shift+End');
    await code.run('Qwen: Remember…');
    await code.pick(/^This project/);
    await code.see(row, 'ledger service');
  },

  async 'a typed instruction reaches the disk while its file is open'(code) {
    await code.open('QWEN.md');
    await code.run('Qwen: Remember…');
    await code.find('.quick-input-box input[placeholder^="The staging"]').fill('Invoices are numbered by year');
    await code.press('Enter');
    await code.pick(/^QWEN\.md/);
    await until('the saved line', () => fs.readFileSync(inProject('QWEN.md'), 'utf8').includes('numbered by year'));
  },

  async 'pin, forget and restore'(code) {
    const click = async (action) => {
      const memory = code.find(row, 'ledger service');
      await memory.hover();
      await memory.getByRole('button', { name: action, exact: true }).click();
    };
    await click('Pin');
    await code.see(`${row} .custom-view-tree-node-item-icon.codicon-pinned`);
    await click('Forget…');
    await code.answer('ledger service', 'Cancel');
    await click('Forget…');
    await code.answer('ledger service', 'Forget');
    await code.gone(row, 'ledger service');
    await code.run('Qwen: Restore');
    await code.see(row, 'ledger service');
  },

  async 'a switch'(code) {
    await code.find(row, /team memory/i).getByRole('checkbox').click();
    await code.pick('.qwen/settings.json');
    const settings = inProject('.qwen/settings.json');
    await until('the setting', () => fs.existsSync(settings));
    assert.equal(JSON.parse(fs.readFileSync(settings, 'utf8')).memory.enableTeamMemory, true);
    await code.see(`${row} [role=checkbox][aria-checked=true]`);
  },

  async 'sync asks first'(code) {
    await code.run('Qwen: Sync Team Memory…');
    await code.answer('pushes', 'Cancel');
  },

  async 'what Qwen sees follows an unsaved edit'(code) {
    await code.open('docs/style.md');
    await code.run('Qwen: Show What Qwen Sees');
    const preview = '.monaco-editor[data-uri^="qwenmd:"] .view-line';
    await code.see(preview, /Imported\sfrom:\sdocs\/style\.md/);
    await code.goTo(4, 1);
    await code.page.keyboard.insertText('Totals include tax.');
    await code.see(preview, /Totals\sinclude\stax\./);
  },

  async 'settings reach the server'(code) {
    code.configure({ 'qwenmd.budget': 10 });
    await code.see('.statusbar-item.warning-kind', 'Qwen:');
  },

  async 'a server that cannot start says what to do'(code) {
    code.configure({ 'qwenmd.server.path': inProject('absent') });
    await code.see(toast, /no such program.*qwenmd\.server\.path/);
    await code.gone('.statusbar-item', 'Qwen:');
    code.configure({ 'qwenmd.server.path': undefined });
    await code.see('.statusbar-item', 'Qwen:');
  },
};

await session({}, async (code) => {
  for (const [name, step] of Object.entries(steps)) {
    console.log(`${Math.round(process.uptime())} s: ${name}`);
    await step(code);
  }
});
