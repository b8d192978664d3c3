import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { built } from '../../base/installation.ts';

/** The pages' style sheet, scripts and icon. They hold nothing private. */
export function assetRoutes(): Hono {
  return new Hono().get('/:name{[a-z]+\\.(?:css|js|svg)}', async (c) => {
    const name = c.req.param('name');
    const text = await readFile(built(`operator/dashboard/assets/${name}`), 'utf8').catch(() => undefined);
    return text === undefined ? c.notFound() : c.body(text, 200, { 'Content-Type': getMimeType(name) ?? '' });
  });
}
