<?php

use App\Http\Controllers\ShopController;
use Illuminate\Support\Facades\Route;

Route::post('/buy', [ShopController::class, 'buy']);
Route::get('/orders/{id}', [ShopController::class, 'show']);

// Wasl has no session and no CSRF token. Its signature takes their place.
Route::post('/wasl', [ShopController::class, 'receiveEvent'])->withoutMiddleware('web');
