// Prints the licences that ask to be shipped with the program: those of the Go
// modules in the server, on any system, and of the package folders that are named.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const repository = path.resolve(import.meta.dirname, '../../..');
const format = '{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}';
const modules = ['linux', 'darwin', 'windows'].flatMap((GOOS) =>
  execFileSync('go', ['list', '-deps', '-f', format, './cmd/qwenmd-ls'], {
    cwd: repository,
    env: { ...process.env, GOOS },
    encoding: 'utf8',
  }).match(/.+/g).map((line) => line.split('\t')),
);
const packages = process.argv.slice(2).map((dir) => [path.basename(dir), dir]);

for (const [title, dir] of new Map([...modules, ...packages])) {
  const names = fs.readdirSync(dir).filter((name) => /^(licen[cs]e|copying|notice)/i.test(name));
  if (!names.length) {
    throw new Error(`${dir} has no licence file`);
  }
  for (const name of names) {
    console.log(`== ${title}\n\n${fs.readFileSync(path.join(dir, name), 'utf8')}`);
  }
}
