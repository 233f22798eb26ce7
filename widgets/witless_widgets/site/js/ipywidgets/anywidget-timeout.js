// anywidget gives a widget two seconds to load, and never listens to it again if it takes longer, as it
// may on a phone or a busy server. It has no setting for that, so its one timer is lengthened here.
{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (delay) => timeout(delay === 2000 ? 120_000 : delay);
}
