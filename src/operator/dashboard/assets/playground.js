import { post } from './request.js';

const form = document.getElementById('playground');
const transcript = document.getElementById('transcript');
const { from, group, admin, addressed, text, file } = form.elements;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function add(node) {
  transcript.append(node);
  transcript.scrollTop = transcript.scrollHeight;
  return node;
}

function bubble(side, speaker, ...content) {
  return add(element('div', { className: `bubble ${side}` }, element('bdi', {}, speaker), ...content));
}

function withLinks(words) {
  return words
    .split(/(https?:\/\/[^\s<>"]*[^\s<>".,)*_])/)
    .map((part, index) => (index % 2 ? element('a', { href: part, target: '_blank', rel: 'noreferrer' }, part) : part));
}

const STYLES = { '*': 'strong', _: 'em', '~': 's' };
const STYLED = /(```[^`]+```|`[^`\n]+`|(?<=^|\s)(?:\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?![\p{L}\p{N}]))/u;

/** WhatsApp's markup, as a phone shows it. */
function styled(words) {
  return words.split(STYLED).flatMap((part, index) => {
    if (index % 2 === 0) return withLinks(part);
    const tag = STYLES[part[0]];
    return tag
      ? element(tag, {}, ...withLinks(part.slice(1, -1)))
      : element('code', {}, part.replaceAll('`', '').trim());
  });
}

/** Anything but a plain picture or a sound is only offered for download, so that no file runs as this origin. */
function attachment({ name, mime, base64 }) {
  const [type] = mime.split(';');
  const src = `data:${type};base64,${base64}`;
  if (/^image\/(png|jpeg|gif|webp)$/.test(type)) return element('img', { src, alt: name });
  if (/^audio\/\w+$/.test(type)) return element('audio', { src, controls: true });
  return element('a', { href: `data:application/octet-stream;base64,${base64}`, download: name }, name);
}

async function encode(chosen) {
  const reader = new FileReader();
  reader.readAsDataURL(chosen);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return { name: chosen.name, mime: chosen.type || 'application/octet-stream', base64: reader.result.split(',')[1] };
}

const sender = () => from.value.trim() || from.defaultValue;

function show(replies, chat) {
  for (const reply of replies) {
    const content = reply.file ? [attachment(reply.file)] : styled(reply.text);
    bubble('theirs', form.dataset.bot, ...content, ...(reply.poll ? [ballot(reply.poll, chat)] : []));
  }
}

/** A button for each option. It votes as whoever is named in the form, and a second press takes the choice back. */
function ballot({ id, options, multiple }, chat) {
  const chosenBy = new Map();
  const chosen = () => chosenBy.get(sender().toLowerCase()) ?? [];
  const buttons = options.map((option, index) =>
    element('button', { type: 'button', onclick: () => toggle(index + 1) }, option),
  );
  function mark() {
    for (const [index, button] of buttons.entries()) button.setAttribute('aria-pressed', chosen().includes(index + 1));
  }
  async function toggle(number) {
    const voter = sender();
    const others = chosen().filter((one) => multiple && one !== number);
    const vote = chosen().includes(number) ? others : [...others, number];
    const answer = await post('/config/playground/say', JSON.stringify({ from: voter, group: chat, poll: id, vote }));
    if (!answer.replies) {
      add(element('p', { className: 'note failed' }, answer.error ?? answer.message));
      return;
    }
    chosenBy.set(voter.toLowerCase(), vote);
    mark();
    show(answer.replies, chat);
  }
  from.addEventListener('input', mark);
  mark();
  return element('div', { className: 'ballot' }, ...buttons, element('small', {}, form.dataset.voting));
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const [chosen] = file.files;
  if (!text.value.trim() && !chosen) return;
  if (chosen?.size > form.dataset.maxMb * 1024 ** 2) {
    add(element('p', { className: 'note failed' }, form.dataset.tooLarge));
    return;
  }
  const message = {
    from: sender(),
    group: group.value.trim() || undefined,
    admin: admin.checked,
    addressed: addressed.checked,
    text: text.value,
  };
  text.value = '';
  file.value = '';
  const speaker = [message.from, message.group].filter(Boolean).join(' · ');
  bubble('mine', speaker, [chosen?.name, message.text].filter(Boolean).join('\n'));
  const waiting = add(element('p', { className: 'help' }, document.body.dataset.working));
  const answer = await post(
    '/config/playground/say',
    JSON.stringify({ ...message, file: chosen && (await encode(chosen)) }),
  );
  waiting.remove();
  if (!answer.replies) {
    text.value ||= message.text;
    add(element('p', { className: 'note failed' }, answer.error ?? answer.message));
    return;
  }
  if (answer.replies.length === 0) add(element('p', { className: 'help' }, form.dataset.silent));
  show(answer.replies, message.group);
});

// On a phone, Enter is the only way to start a new line.
text.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing || matchMedia('(pointer: coarse)').matches) return;
  event.preventDefault();
  form.requestSubmit();
});
