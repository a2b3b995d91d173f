// Writes light.png and dark.png, of the extension on examples/shop, to the given folder.
import path from 'node:path';
import { session, until } from './workbench.mjs';

await session({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 }, async (code) => {
  code.configure({
    'editor.fontSize': 13,
    'editor.lightbulb.enabled': 'off',
    'editor.stickyScroll.enabled': false,
    'breadcrumbs.enabled': false,
  });
  await code.answer('Do you trust', /^Yes/);
  await code.see('.statusbar-item', 'Qwen:');
  await code.open('QWEN.md');
  await code.run('Qwen: Focus on Context View');
  await code.see('.sidebar .monaco-list-row', 'ledger');
  await code.run('Problems: Focus on Problems View');
  await code.see('.markers-panel .monaco-list-row', 'contradiction');
  // The lens above the first line may have arrived out of view.
  await code.see('.view-line', 'tokens');
  await code.find('.view-line').hover();
  await until('the lens', async () => {
    await code.page.mouse.wheel(0, -200);
    return code.find('.codelens-decoration', 'tokens').isVisible();
  });
  for (const [name, theme, shell] of [
    ['light', 'Light Modern', 'vs'],
    ['dark', 'Dark Modern', 'vs-dark'],
  ]) {
    code.configure({ 'workbench.colorTheme': theme });
    await code.see(`.monaco-workbench.${shell}`);
    await code.find('.view-line span span', 'docs/architecture.md').hover();
    await code.see('.monaco-hover', 'tokens');
    await code.page.screenshot({ path: path.join(process.argv[2], `${name}.png`) });
    await code.page.mouse.move(0, 0);
  }
});
