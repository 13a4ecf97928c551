export { type SiteOptions, type WrittenSite, writeSite } from './write-site.js'
