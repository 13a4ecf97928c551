/** The code of `page/main.ts` and all that it imports. The build puts it here, so that writing a site reads no file. */
export const SITE_SCRIPT: string = ''
