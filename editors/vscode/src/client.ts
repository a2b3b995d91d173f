import { homedir } from 'node:os';
import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  DocumentSymbolRequest,
  type DynamicFeature,
  type InitializeParams,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  type StaticFeature,
  TransportKind,
  WorkspaceSymbolRequest,
} from 'vscode-languageclient/node';
import { plain } from './text';

/** The settings that the server reads. The rest of the section is the extension's own. */
const serverKeys = ['rules', 'exclude', 'budget', 'vocabulary'];

/** VS Code lists Markdown headings itself; a second provider would show each twice. */
const builtIn: string[] = [DocumentSymbolRequest.method, WorkspaceSymbolRequest.method];

/** Only values that the user chose are sent, because they override .qwenmd.json. */
function serverSettings(): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration('qwenmd');
  const chosen = serverKeys.filter((key) => {
    const values = section.inspect(key);
    return (values?.workspaceValue ?? values?.globalValue) !== undefined;
  });
  return Object.fromEntries(chosen.map((key) => [key, section.get(key)]));
}

/** Reports whether a link is an import. VS Code links ordinary Markdown destinations itself. */
function isImport(document: vscode.TextDocument, { range: { start } }: vscode.DocumentLink): boolean {
  const line = document.lineAt(start.line).text;
  return line[start.character] === '@' || line[start.character - 1] === '@';
}

/** The language client, fitted to run beside VS Code's own Markdown support. */
export class Client extends LanguageClient {
  constructor(command: string, log: vscode.LogOutputChannel) {
    super(
      'qwenmd',
      'qwenmd-ls',
      // Windows looks for a program in the working folder first, so that must not be the repository.
      { command, transport: TransportKind.stdio, options: { cwd: homedir() } },
      {
        documentSelector: [
          { scheme: 'file', language: 'markdown' },
          // VS Code gives some instruction files a language of their own.
          { scheme: 'file', pattern: '**/*.md' },
          { scheme: 'file', pattern: '**/.qwen/settings.json' },
          { scheme: 'file', pattern: '**/.qwenmd.json' },
        ],
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: serverSettings,
        middleware: {
          workspace: {
            configuration: ({ items }) => items.map(({ section }) => (section === 'qwenmd' ? serverSettings() : null)),
          },
          provideDocumentLinks: async (document, token, next) =>
            (await next(document, token))?.filter((link) => isImport(document, link)),
        },
      },
    );
    this.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      if (type === MessageType.Error) {
        void vscode.window.showErrorMessage(plain(message));
      } else if (type === MessageType.Warning) {
        void vscode.window.showWarningMessage(plain(message));
      } else {
        void vscode.window.showInformationMessage(plain(message));
      }
    });
  }

  sendSettings(): Promise<void> {
    return this.sendNotification(DidChangeConfigurationNotification.type, { settings: { qwenmd: serverSettings() } });
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { qwenmdChanged: true };
  }

  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    if ('registrationType' in feature && builtIn.includes(feature.registrationType.method)) {
      return;
    }
    super.registerFeature(feature);
  }
}
