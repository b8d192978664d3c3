import { encode } from 'uqr';
import { maskSecrets, type Settings } from '../../base/config/settings.ts';
import { explainError } from '../../base/errors.ts';
import { joinPhrases, LANGUAGES, type Phrase } from '../../base/phrase.ts';
import { lifecyclePhrases } from '../../base/phrases.ts';

const BLACK_ON_WHITE = '\x1b[38;5;16;48;5;231m';
const RESET = '\x1b[0m';
const MARGIN = '│ ';
/** Far below the 64 KiB at which a panel cuts a line itself, leaving the rest without a margin. */
const PIECE = /.{1,4000}/gsu;

/** The panel's console. It forwards whole lines only, drops empty ones and resets colours after each. */
export class Terminal {
  constructor(private readonly write: (text: string) => void) {}

  /** One line of the log. */
  line(text: string): void {
    this.write(`${(harmless(text).match(PIECE) ?? []).join(`\n${MARGIN}`)}\n`);
  }

  /** The margin keeps empty lines, and keeps any line from equalling `stop`, which the panel takes for a shutdown. */
  block(text: string): void {
    for (const line of text.split(/\r?\n/)) this.line(MARGIN + line);
  }

  /** An answer to the operator. */
  say(phrase: Phrase, settings: Settings): void {
    this.block(maskSecrets(phrase[settings.BOT_LANGUAGE], settings));
  }

  /** Dark on light whatever the console's theme, two rows of modules to a line. */
  qr(text: string): void {
    const { data } = encode(text, { ecc: 'L', border: 2 });
    for (let y = 0; y < data.length; y += 2) {
      const cells = data[y]?.map((top, x) => ' ▄▀█'[Number(top) * 2 + Number(data[y + 1]?.[x] ?? false)]);
      this.write(`${BLACK_ON_WHITE}${cells?.join('')}${RESET}\n`);
    }
  }
}

/** Members choose their names and programs their output; neither may move the cursor or start a line. */
function harmless(text: string): string {
  return text.replaceAll('\t', '  ').replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '�');
}

/** In both languages, since the setting that chooses one may be the broken one. */
export function reportFailedStart(terminal: Terminal, error: unknown): void {
  const report = joinPhrases([lifecyclePhrases.cannotStart, explainError(error)]);
  terminal.block(LANGUAGES.map((language) => report[language]).join('\n\n'));
}

export function openTerminal(): Terminal {
  // Nobody may be reading the output any more.
  process.stdout.on('error', () => undefined);
  return new Terminal((text) => process.stdout.write(text));
}
