/** Keeps text from a file literal in notifications and pick lists, which render [links](…) and $(icons). */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(').replaceAll('$(', '$\u200b(');
}

/** The message of anything thrown. */
export function reason(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).trim();
}

/** "1 token", "12,345 tokens". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
}
