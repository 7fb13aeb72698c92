const percentEncode = (text: string, characters: RegExp): string =>
  text.replace(characters, character => encodeURIComponent(character))

/** The length that counts toward the limit: what a terminal is sent, with all but printable ASCII percent-encoded. */
export const encodedLength = (href: string): number =>
  percentEncode(href.replace(/\p{Cs}/gu, '\ufffd'), /[^ -~]/gu).length

/** An address that is drawn as text, with its invisible characters spelt out. */
export const visibleHref = (href: string): string => percentEncode(href, /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\u{10eeee}]/gu)

/** Remote surfaces link only to `https:` or to `localhost`, with no credentials, written as a URL parser writes it. */
export function isRemoteTarget(href: string): boolean {
  let url: URL
  try {
    url = new URL(href)
  } catch {
    return false
  }
  const isAllowed = url.protocol === 'https:' || (url.protocol === 'http:' && url.hostname === 'localhost')
  const withPath = href.replace(/^([^/]*\/\/[^/?#]*)\/?/, '$1/')
  return isAllowed && url.username === '' && url.password === '' && url.href === withPath
}
