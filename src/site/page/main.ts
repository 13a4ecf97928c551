// The site's script.
import { WayfolkMap } from './wayfolk-map.js'

// A page that shows several buildings may load it once for each.
if (customElements.get('wayfolk-map') === undefined) customElements.define('wayfolk-map', WayfolkMap)
