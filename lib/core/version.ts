/** The package's version. A test holds it equal to the one in `package.json`. */
export const VERSION = '1.10.0';
