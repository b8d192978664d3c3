import { type BinaryNode, getBinaryNodeChild, getBinaryNodeChildren, isPnUser } from '@whiskeysockets/baileys';
import { firstChild, iqError, newId, node, required, SERVER_JID } from './stanzas.ts';
import type { World } from './world.ts';

/** The reply to an `iq`. What is not listed gets an empty result, which is all that Baileys needs of it. */
export async function answerQuery(world: World, uploadHost: string, iq: BinaryNode): Promise<BinaryNode> {
  const content = await contentFor(world, uploadHost, iq);
  const type = content?.tag === 'error' ? 'error' : 'result';
  return node('iq', { from: SERVER_JID, id: iq.attrs.id, type }, content && [content]);
}

export const topicOf = (iq: BinaryNode): string => `${iq.attrs.xmlns ?? iq.attrs.type}/${firstChild(iq)?.tag}`;

async function contentFor(world: World, uploadHost: string, iq: BinaryNode): Promise<BinaryNode | undefined> {
  const request = firstChild(iq);
  switch (topicOf(iq)) {
    case 'encrypt/count':
      return node('count', { value: world.link?.preKeys.length ?? 0 });
    case 'encrypt/registration':
      world.link?.preKeys.push(...getBinaryNodeChildren(getBinaryNodeChild(iq, 'list'), 'key'));
      return undefined;
    case 'encrypt/digest':
      return node('digest');
    case 'encrypt/key':
      return keyBundles(world, getBinaryNodeChildren(request, 'user'));
    case 'md/link_code_companion_reg':
      if (request?.attrs.stage !== 'companion_hello') return undefined;
      if (world.faults.refusePairingCode) return refusal(world.faults.refusePairingCode);
      return node(request.tag, { stage: 'companion_hello' }, [node('link_code_pairing_ref', {}, Buffer.from(newId()))]);
    case 'w:sync:app:state/sync':
      // Each collection is up to date.
      return request;
    case 'usync/usync':
      return devices(world, getBinaryNodeChildren(getBinaryNodeChild(request, 'list'), 'user'));
    case 'w:g2/query':
      return groupMetadata(world, iq.attrs.to ?? '');
    case 'w:g2/participating':
      return allGroups(world);
    case 'w:m/media_conn':
      return node('media_conn', { auth: 'loopback', ttl: 3600 }, [node('host', { hostname: uploadHost })]);
    default:
      return undefined;
  }
}

async function keyBundles({ link, people }: World, users: BinaryNode[]): Promise<BinaryNode> {
  const bundles: BinaryNode[] = [];
  for (const { attrs } of users) {
    const person = required(people.find(attrs.jid), `person ${attrs.jid}`);
    bundles.push(node('user', { jid: attrs.jid }, await required(link, 'paired bot').phoneOf(person).keyBundle()));
  }
  return node('list', {}, bundles);
}

/** Everybody has one device. Asking by phone reveals the LID, but not the other way round. */
function devices({ people }: World, users: BinaryNode[]): BinaryNode {
  const known = users.flatMap(({ attrs: { jid } }) => {
    const person = people.find(jid);
    if (!person) return [];
    const list = node('devices', {}, [node('device-list', {}, [node('device', { id: 0 })])]);
    return node('user', { jid }, isPnUser(jid) ? [list, node('lid', { val: person.lid })] : [list]);
  });
  return node('usync', {}, [node('list', {}, known)]);
}

function groupMetadata({ bot, faults, groups }: World, jid: string): BinaryNode {
  const group = groups.get(jid);
  if (!group) return iqError(404, 'item-not-found');
  group.metadataQueries++;
  if (faults.metadataError) return refusal(faults.metadataError);
  return group.members.has(bot) ? group.metadata() : iqError(403, 'forbidden');
}

function allGroups({ bot, faults, groups }: World): BinaryNode {
  if (faults.metadataError) return refusal(faults.metadataError);
  const joined = [...groups.values()].filter((group) => group.members.has(bot)).map((group) => group.metadata());
  return node('groups', {}, joined);
}

const refusal = (code: number): BinaryNode => iqError(code, code === 429 ? 'rate-overlimit' : 'error');
