import { randomBytes } from 'node:crypto';
import { aesEncryptGCM, hmacSign, proto } from '@whiskeysockets/baileys';

const { REVOKE, MESSAGE_EDIT } = proto.Message.ProtocolMessage.Type;

export const deletionOf = ({ key }) => ({ protocolMessage: { type: REVOKE, key } });

export const editOf = ({ key }, text) => ({
  protocolMessage: { type: MESSAGE_EDIT, key, editedMessage: { conversation: text } },
});

/** The key is derived step by step, as Baileys does for poll votes. `author` is the address that the phone uses. */
export function sealedEditOf(said, text, author) {
  const seed = hmacSign(said.message.messageContextInfo.messageSecret, Buffer.alloc(32));
  const key = hmacSign(Buffer.from(`${said.id}${author}${author}Message Edit\x01`), seed);
  const encIv = randomBytes(12);
  const encPayload = aesEncryptGCM(proto.Message.encode(editOf(said, text)).finish(), key, encIv, Buffer.alloc(0));
  return { secretEncryptedMessage: { targetMessageKey: said.key, secretEncType: 2, encIv, encPayload } };
}
