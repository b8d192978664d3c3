// The least that any bot on these libraries pays: it imports them and opens a port.
import '@photostructure/sqlite';
import '@whiskeysockets/baileys';
import 'node-cron';
import 'pino';
import 'valibot';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';

serve({ fetch: new Hono().fetch, hostname: '127.0.0.1', port: 0 }, () => console.log('floor ready'));
