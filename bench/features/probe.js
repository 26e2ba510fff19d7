// Loaded into the program under test: tells what it has used when asked, and as it ends.
// Plain JavaScript, since stripping types would add to the start-up that is being timed.
if (process.send) {
  const report = () => process.send(process.resourceUsage())
  process.on('message', report).on('exit', report)
  process.channel.unref()
}
