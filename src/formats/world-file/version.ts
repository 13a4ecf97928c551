export const FORMAT_NAME = 'wayfolk-world'
export const FORMAT_VERSION = 1
