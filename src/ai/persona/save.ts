import { copyFileSync } from 'node:fs';
import { Document, isMap, isScalar, parseDocument, Scalar } from 'yaml';
import { readTextFile, saveTextFile } from '../../base/config/text-file.ts';
import { OperatorError } from '../../base/errors.ts';
import { type Persona, parsePersona } from './persona.ts';

/** Keeps the file's comments. A file that cannot be read is kept beside the new one, as `persona.yaml.broken`. */
export function savePersona(path: string, { name, nicknames, character }: Persona): void {
  const document = openDocument(path);
  const typedKeys = isMap(document.contents) ? document.contents.items.map(({ key }) => key) : [];
  const set = (key: keyof Persona, node: unknown): void =>
    document.set(typedKeys.find((typed) => isScalar(typed) && String(typed.value).toLowerCase() === key) ?? key, node);
  set('name', name);
  set('nicknames', document.createNode(nicknames, { flow: true }));
  set('character', Object.assign(new Scalar(`${character}\n`), { type: Scalar.BLOCK_LITERAL }));
  saveTextFile(path, document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}

function openDocument(path: string): Document {
  try {
    const text = readTextFile(path);
    if (text !== undefined) {
      parsePersona(text);
      return parseDocument(text, { schema: 'failsafe' });
    }
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    copyFileSync(path, `${path}.broken`);
  }
  return new Document({}, { schema: 'failsafe' });
}
