@import dev.wasl.server.page.QrCode
@import java.net.URI
@param URI address
@param String label
!{QrCode code = QrCode.of(address);}
<svg id="qr" class="qr" role="img" aria-label="${label}" viewBox="0 0 ${code.size()} ${code.size()}" shape-rendering="crispEdges"><rect width="100%" height="100%" fill="#fff"/><path d="${code.path()}"/></svg>
