/** How a browser reads a file. The same script may be valid as a module and broken as a classic one. */
export type Goal = 'page' | 'style' | 'classic' | 'module';

export interface Source {
  readonly text: string;
  readonly goal: Goal;
}

/** Wrong on any site. `text` is the parser's message, or the name of what was used. */
export type Fault = 'syntax' | 'needsModule' | 'database' | 'cookie' | 'worker';

/**
 * `text` is an address. That of a `file`, a `style` or an `import` is relative to the file that names it, and any other
 * to the page. `post` is a script's write, `form` a form's.
 */
export type Request = 'file' | 'style' | 'classic' | 'module' | 'import' | 'fetch' | 'post' | 'form' | 'query';

/** What changes the meaning of other facts on the same page. */
export type Circumstance = 'base' | 'importMap' | 'handlesForms';

/** Something that one file says. Whether it is a problem may depend on the rest of the site. */
export interface Fact {
  readonly kind: Fault | Request | Circumstance | 'table';
  readonly text: string;
  readonly line: number;
}

/** Counts from 1, and breaks lines as a browser does. Offsets must not go back. */
export function lineCounter(text: string): (offset: number) => number {
  const breaks = /\r\n?|\n/g;
  let [line, next] = [1, breaks.exec(text)];
  return (offset) => {
    for (; next && next.index < offset; next = breaks.exec(text)) line += 1;
    return line;
  };
}
