// Bootstrap's navigation bar, with a modal and an offcanvas that each have a field.
import "bootstrap/dist/js/bootstrap.bundle.js";
import "bootstrap/dist/css/bootstrap.css";

document.querySelector("main").innerHTML = `
  <nav class="navbar fixed-top bg-body-tertiary px-3">
    <button class="btn" id="open-modal" data-bs-toggle="modal" data-bs-target=".modal">Rename</button>
    <button class="btn" id="open-drawer" data-bs-toggle="offcanvas" data-bs-target=".offcanvas">Filter</button>
    <button class="btn ms-auto" id="account">Account</button>
  </nav>
  <div style="height: 3000px"></div>
  <div class="modal fade" tabindex="-1"><div class="modal-dialog modal-dialog-centered"><div class="modal-content p-3">
    <input class="form-control" id="modal-field">
  </div></div></div>
  <div class="offcanvas offcanvas-end" tabindex="-1">
    <div class="offcanvas-header"><h5>Filter</h5><button class="btn-close" id="shut" data-bs-dismiss="offcanvas"></button></div>
    <div class="offcanvas-body"><input class="form-control" id="drawer-field"></div>
  </div>`;
