const EMOJI = /\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3]|\p{Emoji_Modifier}/u

/** Whether a grapheme cluster is drawn in colour. A bare `❤` or `⚠` is text. */
export const isEmoji = (cluster: string): boolean => EMOJI.test(cluster) && !cluster.includes('\ufe0e')
