import { expect } from 'vitest';
import { visit } from '../../../support/visitor.ts';
import { startPage } from '../page/setup.ts';

/** A published site to which the table `kas` is attached. Anyone may add to it, and Ani keeps it. */
export async function startSite({ page = '<h1>Kas</h1>', ...options } = {}) {
  const running = await startPage({ name: 'kas', ...options });
  const tell = (text, from = 'Ani') => running.say(from, text, { group: 'Kelas' });
  async function publish(name, html) {
    await tell(`/ws new ${name}`);
    await tell(`/ws write index.html\n${html}`);
    return running.url + /\/site\/\w+\//.exec(await tell('/ws publish'))[0];
  }
  const site = await publish('situs', page);
  expect(await tell('/table attach kas')).toContain('situs');
  const loginLink = async (name, address = site) =>
    running.url + /\/site\/\S+/.exec(await running.say(name, `/login ${address.split('/').at(-2)}`))[0];
  return { ...running, site, tell, publish, loginLink };
}

/** A visitor who asks as the runtime does. */
export async function visitorAt(site) {
  const { api, ...rest } = await visit(site);
  const write = async (body, key = '') => {
    const response = await api(`tables/kas?write=${key}`, { ...body, values: Object.entries(body.values ?? {}) });
    const { row, error } = await response.json();
    return error ? `${response.status} ${error.message}` : row?.values;
  };
  return {
    ...rest,
    api,
    write,
    add: (values, key) => write({ verb: 'add', values }, key),
    list: async () => (await (await api('tables/kas')).json()).rows.map(({ values }) => values),
    /** Gives the way to the next event, which is undefined once the stream has ended. */
    async watch() {
      const reader = (await api('tables/_watch?table=kas')).body.pipeThrough(new TextDecoderStream()).getReader();
      let text = '';
      return async function next() {
        while (!/^data: .*\n\n/m.test(text)) {
          const { value } = await reader.read();
          if (!value) return undefined;
          text += value;
        }
        const { 0: event, 1: data, index } = /^data: (.*)\n\n/m.exec(text);
        text = text.slice(index + event.length);
        return JSON.parse(data);
      };
    },
  };
}
