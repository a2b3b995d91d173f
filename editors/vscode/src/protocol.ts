// The arguments and results of the server's qwenmd.* commands. Go encodes an empty list as null.

export type List<T> = T[] | null | undefined;

export interface LoadedFile {
  path: string;
  /** The path as the CLI prints it. */
  file: string;
  kind: string;
  why: string;
  tokens: number;
  /** The globs of a conditional rule. */
  paths: List<string>;
  imports: List<LoadedFile>;
}

export interface Context {
  dir: string;
  tokens: number;
  contextTokens: number;
  memoryTokens: number;
  budget: number;
  files: List<LoadedFile>;
  notes: List<string>;
}

export type Tier = 'project' | 'user' | 'team';

/** A memory tier, or an instruction file. */
export type Destination = Tier | 'qwen' | 'local' | 'global';

export interface Memory {
  path: string;
  tier: Tier;
  type: string;
  name: string;
  description: string;
  pinned: boolean;
}

export interface Switch {
  name: string;
  title: string;
  key: string;
  on: boolean;
  /** Where the value comes from. */
  scope: string;
  /** The file or variable that sets it. */
  source?: string;
}

export interface Panel {
  switches: List<Switch>;
  tiers: List<{ tier: Tier; dir: string; enabled: boolean; why?: string }>;
  memories: List<Memory>;
}

export interface Outcome {
  message: string;
  /** The file that was written. */
  path?: string;
}

type None = Record<string, never>;

export interface Commands {
  context: { args: { format: 'json' }; result: Context };
  text: { args: { format: 'raw' }; result: string };
  memory: { args: None; result: Panel };
  remember: { args: { text: string; to: Destination }; result: Outcome };
  forget: { args: { paths: string[]; yes: true }; result: Outcome };
  restore: { args: None; result: Outcome };
  pin: { args: { path: string; pinned: boolean }; result: Outcome };
  promote: { args: { path: string }; result: Outcome };
  set: { args: { name: string; on: boolean; scope: 'project' | 'user' }; result: Outcome };
  dream: { args: { yes: boolean }; result: Outcome & { changes: List<string>; review: List<string> } };
  sync: { args: None; result: Outcome };
  suggest: { args: None; result: Outcome & { suggestions: List<{ text: string; count: number }> } };
  init: { args: { yes: boolean }; result: Outcome & { text: string; written: boolean } };
}

/** The commands whose result is an Outcome. */
export type Writer = Exclude<keyof Commands, 'context' | 'text' | 'memory'>;
