import type { Action } from '../actions/action.ts';
import type { ActionParts } from '../actions/parts.ts';
import { createStickerAction } from '../actions/sticker.ts';
import type { Pack } from '../pictures/webp.ts';

export function wirePictureActions(parts: ActionParts): Action[] {
  const { settings } = parts;
  const pack = (): Pack => ({ name: settings.STICKER_PACK, author: settings.STICKER_AUTHOR ?? '' });
  return [createStickerAction({ ...parts, pack })];
}
