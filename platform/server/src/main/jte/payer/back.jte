@import dev.wasl.server.page.Messages
<%-- The way on where the shop's address is not known. --%>
@param Messages messages
@param String root
<button class="button" id="back" hidden>${messages.get("go_back")}</button>
<script defer src="${root}assets/back.js"></script>
