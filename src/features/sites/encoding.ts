import { isUtf8 } from 'node:buffer';

/** What is valid UTF-8 counts as that whatever it declares, since an edit through the bot saves it so. */
export async function decodeText(bytes: Buffer): Promise<string> {
  if (isUtf8(bytes)) return bytes.toString();
  const [{ default: sniff }, { decode }] = await Promise.all([
    import('html-encoding-sniffer'),
    import('whatwg-encoding'),
  ]);
  return decode(bytes, sniff(bytes));
}
