import { parentPort } from 'node:worker_threads';
import type { Source } from './facts.ts';
import { factsOf } from './source.ts';

parentPort?.on('message', (source: Source) => parentPort?.postMessage(factsOf(source)));
