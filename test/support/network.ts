/** Knows no name and allows no address, so that no test reaches real DNS or another host. */
export const NO_NETWORK = {
  resolve: async (hostname) => {
    throw Object.assign(new Error(`getaddrinfo ENOTFOUND ${hostname}`), { code: 'ENOTFOUND' });
  },
  allows: () => false,
};
