/** The package's version. A test holds it equal to package.json's. */
export const VERSION = "1.1.0";
