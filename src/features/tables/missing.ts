import { Refusal } from '../../base/errors.ts';
import type { GroupMembers, NamedMember } from '../../chat/group-members.ts';
import { columnWithId, fold, isNamed } from './columns.ts';
import { fieldReader, matching } from './filter.ts';
import { columnPhrases } from './phrases/core.ts';
import type { Column, Missing, MissingQuery, Table } from './types.ts';
import type { View } from './view.ts';

const NAME_COLUMN = /^(nama|name|anggota|member|siswa|student|peserta|siapa|who)(?!\p{L})/iu;

/** The members for whom no row meets the filter. */
export async function findMissing(view: View, members: GroupMembers, query: MissingQuery): Promise<Missing> {
  const by = query.by === undefined ? likelyColumn(view.table) : chosenColumn(view.table, query.by);
  const everyone = [...members.named, ...members.unnamed];
  const known = everyone.flatMap(({ person }) => person ?? []);
  const read = fieldReader(view, by === 'by' ? by : by.id);
  const bearerOf = nameFinder(members.named);
  const present = new Set<number>();
  let unmatched = 0;
  for await (const rows of matching(view, query)) {
    for (const value of rows.map(read)) {
      const id = isNamed(value) ? value.id : bearerOf(String(value ?? ''));
      if (id === undefined) unmatched += 1;
      else present.add(id);
    }
  }
  // Such as "nama barang".
  const holdsOtherNames = by !== 'by' && by.type === 'text' && present.size === 0 && unmatched > 0;
  if (holdsOtherNames && query.by === undefined) return findMissing(view, members, { ...query, by: 'by' });
  const people = known.filter(({ id }) => !present.has(id));
  const strangers = members.unnamed.flatMap(({ person, identity }) => (person ? [] : (identity ?? [])));
  return { people, strangers, neverMet: strangers.length, memberCount: everyone.length, by, unmatched };
}

function likelyColumn({ columns }: Table): Column | 'by' {
  return (
    columns.find(({ type }) => type === 'person') ??
    columns.find(({ name, type }) => type === 'text' && NAME_COLUMN.test(name)) ??
    'by'
  );
}

function chosenColumn(table: Table, by: number | 'by'): Column | 'by' {
  if (by === 'by') return by;
  const column = columnWithId(table, by);
  if (column.type !== 'person' && column.type !== 'text') throw new Refusal(columnPhrases.namesNobody(column.name));
  return column;
}

/** A whole name counts, and so do its first words if only one member has them. */
function nameFinder(members: readonly NamedMember[]): (text: string) => number | undefined {
  const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const bearers = new Map<string, number | undefined>();
  for (const { name, person } of members) {
    const words = wordsOf(name);
    for (let length = 1; length < words.length; length++) {
      const start = words.slice(0, length).join(' ');
      bearers.set(start, bearers.has(start) ? undefined : person.id);
    }
  }
  for (const { name, person } of members) bearers.set(wordsOf(name).join(' '), person.id);
  return (text) => bearers.get(wordsOf(text).join(' '));
}
