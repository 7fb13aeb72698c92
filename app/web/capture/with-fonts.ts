/**
 * Lays something out again until no font that it uses is still on its way. Most frames need three of the fonts, and
 * fetching and unpacking them all takes longer than the rest of a picture.
 */
export async function withFonts<Result>(layOut: () => Result): Promise<Result> {
  for (;;) {
    const result = layOut()
    const loading = [...document.fonts].filter(({ status }) => status === 'loading')
    if (loading.length === 0) return result
    await Promise.all(loading.map(({ loaded }) => loaded))
  }
}
