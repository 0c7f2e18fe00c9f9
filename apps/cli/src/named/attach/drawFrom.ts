import type { WebSocket } from "@ptyard/embed/daemon"

const toAlternateScreen = "\x1b[?1049h"
const fullReset = "\x1bc"

/** The first bytes of the socket's two binary frames, between which the text frames are a snapshot. */
const frames = { snapshot: 1, cursor: 0 }

/** For a full-screen program, only its screen is drawn, so that the person's own is still there after they detach. */
const firstDrawing = (snapshot: string): string => {
  const alternate = snapshot.indexOf(toAlternateScreen)
  return alternate < 0 ? `\r\x1b[J${snapshot}` : snapshot.slice(alternate)
}

/** Turns the messages of a snapshot socket into what a person's terminal is to draw. */
export const drawFrom = (socket: WebSocket, draw: (text: string) => void): void => {
  let snapshot: string | undefined
  let isFirst = true
  const drawNext = (text: string): void => {
    isFirst = false
    draw(text)
  }
  socket.on("message", (data: Buffer, isBinary) => {
    if (!isBinary) {
      if (snapshot === undefined) drawNext(data.toString())
      else snapshot += data.toString()
    } else if (data[0] === frames.snapshot) snapshot = ""
    else if (data[0] === frames.cursor && snapshot !== undefined) {
      drawNext(isFirst ? firstDrawing(snapshot) : fullReset + snapshot)
      snapshot = undefined
    }
  })
}
