export const KB = 1024;
export const MB = 1024 * KB;

export const DAY_MS = 24 * 60 * 60 * 1000;
