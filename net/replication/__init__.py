"""Log replication and leader election, as a sans-I/O state machine over `net.protocol`.

`peer.Peer` is the entry point. It delegates to `HostRole` (leader) or `GuestRole` (follower and
candidate), which share one `PeerState`.
"""
