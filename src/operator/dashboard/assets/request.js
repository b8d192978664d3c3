const KEY = 'haikaru-session-key';

export function keepSessionKey(key) {
  localStorage.setItem(KEY, key);
}

/** Sends a change and gives the JSON answer. A bot that cannot be reached is an answer too. */
export async function post(url, body) {
  try {
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers: { 'X-Session-Key': localStorage.getItem(KEY) },
    });
    return await response.json();
  } catch {
    return { tone: 'failed', message: document.body.dataset.offline };
  }
}
