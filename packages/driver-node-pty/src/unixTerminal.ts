import { closeSync } from "node:fs"
import type { SocketConstructorOpts } from "node:net"
import { ReadStream } from "node:tty"
import { killedByLocal, Master, type OpenTerminal, openDevice } from "@ptyard/posix"
import type { Binding } from "./binding.js"
import type { Libc } from "./libc.js"

/** Has the event loop read the master straight into a callback, with no stream buffer in between. */
const watch = (fd: number, master: Master): ReadStream => {
  const onread = { buffer: Master.scratch, callback: (count: number) => master.deliver(count) }
  const stream = new ReadStream(fd, { onread } as SocketConstructorOpts)
  // libuv takes a hang-up after a short read for the end, with output unread. The descriptor must outlive that.
  stream.destroy = () => stream
  // `resume` calls this a tick later, and it would start reading again though a pause had come in between.
  stream.read = () => null
  return stream.resume()
}

export const openUnixTerminal =
  (binding: Binding, { closeOnExec, modesOf }: Libc): OpenTerminal =>
  (launch, events) => {
    let isOpen = false
    const { fd, pid, pty } = binding.fork(launch, (code, signal) => {
      if (!isOpen) return
      master.drain()
      events.onExit(signal === 0 ? { exitCode: code, signal: null } : killedByLocal(signal))
    })
    closeOnExec(fd)
    const master = new Master(fd, events.onOutput)
    let held: number
    try {
      events.onStart(pid)
      // Otherwise a program that closes its standard streams would hang the terminal up, though it may reopen it.
      held = openDevice(pty)
    } catch (error) {
      closeSync(fd)
      throw error
    }
    const stream = watch(fd, master)
    isOpen = true
    return {
      pid,
      device: pty,
      fd,
      write: (bytes) => master.write(bytes),
      resize: (size, pixels) => binding.resize(fd, size, pixels),
      setFlowing: (flowing) => void (flowing ? stream.resume() : stream.pause()),
      isSettled: () => master.read() === 0,
      ...(modesOf && { modes: () => modesOf(fd) }),
      close: () => {
        isOpen = false
        ReadStream.prototype.destroy.call(stream)
        closeSync(held)
      },
    }
  }
