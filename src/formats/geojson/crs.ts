// The member "crs", which GeoJSON had until RFC 7946 and which GIS programs still write.

/** The runs of EPSG (v10.076) and Esri codes that hold geographic systems and no projected one. */
const GEOGRAPHIC_CODES = `
  3819-3824 3888-3889 3906 4001-4025 4027-4036 4040-4047 4052-4055 4074-4081 4120-4216 4218-4388 4463-4466 4469-4470
  4472 4475-4483 4490 4555-4558 4600-4646 4657-4765 4801-4811 4813-4821 4823-4824 4883-5013 5132 5228-5233 5245-5246
  5251-5252 5263-5264 5323-5324 5340-5342 5353-5354 5359-5360 5364-5365 5370-5381 5392-5393 5451 5464 5467 5488-5489
  5498-5500 5524-5527 5545-5546 5560-5561 5592-5593 5628 5681 5830 5885-5886 5942 6134-6135 6144 6207 6310-6311
  6318-6325 6349 6364-6365 6649 6667-6668 6696-6700 6705-6706 6782-6783 6881-6883 6892 6894 6917 6979-6983 6986-6990
  7034-7042 7072-7073 7084-7088 7133-7139 7372-7373 7400 7404 7406 7408-7410 7414 7423 7657-7686 7797-7798 7816
  7843-7844 7880-7881 7885-7886 7900-7931 8042-8043 8085-8086 8231-8255 8349-8351 8360 8399-8431 8449 8542-8545
  8684-8685 8694-8699 8817-8818 8860-8902 8906-8907 8916-8949 8972-9019 9053-9140 9147-9148 9152-9153 9183-9184 9248
  9251 9253 9267 9286-9294 9299 9308-9309 9332-9333 9364 9372 9379-9384 9403 9422-9453 9462-9470 9474-9475 9500-9657
  9695-9696 9701-9707 9723-9739 9754-9758 9763 9776-9785 9866 9871 9883-9893 9907 9924 9939 9948-9950 9964 9969 9974
  9989-9990 20001 20033-20041 20043 37001-37260 104000-104999`
/** Where EPSG has put its codes of both kinds since then. */
const NEWER_CODES = { from: 10_000, to: 19_999 }

/** Whether it names a system of longitude and latitude. Undefined if it names none that is known. */
export function isGeographic(crs: unknown): boolean | undefined {
  const text = JSON.stringify(crs) ?? ''
  if (/PROJCR?S\[|\+proj=(?!longlat|latlong)/i.test(text)) return false
  if (/CRS:?(84|83|27)|GEOGCR?S\[|\+proj=/i.test(text)) return true
  const code = Number(/\b\d{4,6}\b/.exec(text)?.[0])
  if (Number.isNaN(code)) return /WGS.?84\b(?!.*(UTM|Mercator))/i.test(text) || undefined
  if (code >= NEWER_CODES.from && code <= NEWER_CODES.to) return undefined
  return [...GEOGRAPHIC_CODES.matchAll(/(\d+)(?:-(\d+))?/g)].some(
    ([, first, last = first]) => code >= Number(first) && code <= Number(last),
  )
}
